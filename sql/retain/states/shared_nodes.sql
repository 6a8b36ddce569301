-- One row per node to which two different paths lead. A graph match may not use it for both.
-- kind: table

select high_of(subject) as node from led_to
group by node
having min(subject) != max(subject);
