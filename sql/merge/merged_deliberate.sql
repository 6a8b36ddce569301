-- One row per deliberate episode of either history.
-- kind: table

select episode from first_deliberate
union
select episode from second_deliberate;
