-- One row per span in which the path ends on a fact. Its last step is $name.
-- kind: table

with taken as (
    select subject, fact_spans.* from moves
    inner join fact_spans using (wme)
    where included
)

select piped($name) as name, identity, attribute, link, target, lo, hi from intersected('taken', 'led_to');
