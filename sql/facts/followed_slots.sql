-- One row per node of a followed object and attribute whose windows may matter. None can qualify if the attribute never
-- links to a followed object, never has a constant for $threshold episodes, and no seam joins two windows, unless
-- $everything counts or $max_gap bridges.
-- kind: table

with promising as (
    select distinct attribute from wmes
    where child in (select followed_sightings.node from followed_sightings)
    union
    select distinct attribute from wmes
    where
        wme in (
            select intervals.wme from intervals
            where intervals.wme > 0 and hi - lo + 1 >= $threshold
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
