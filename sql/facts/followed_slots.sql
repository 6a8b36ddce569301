-- One row per node of a followed object and attribute whose windows may matter. A constant cannot qualify if its
-- attribute never has a window of $threshold and no seam joins two, unless $everything counts or $max_gap bridges.
-- kind: table

with promising as (
    select distinct attribute from wmes
    where
        wme < 0 or wme in (
            select intervals.wme from intervals
            where hi - lo + 1 >= $threshold
        )
    union
    select attribute from attributes
    where spelling in (select known_facts.attribute from known_facts)
),

nodes as (
    select followed_sightings.node, bool_or(has_seams) as has_seams
    from followed_sightings
    inner join followed_objects using (identity)
    group by followed_sightings.node
)

select node, attribute
from slots
inner join nodes using (node)
where has_seams or $everything or $max_gap > 0 or attribute in (select promising.attribute from promising);
