-- One row per longest run of episodes in which a fact holds. Two of its spans can touch only at a seam,
-- where one sighting of an object follows straight on from another.
-- kind: table

with seams as (
    select identity from followed_objects
    where has_seams
),

marked as not materialized (
    select
        identity, attribute, link, target, lo, hi,
        identity in (select seams.identity from seams) or (link and target in (select seams.identity from seams))
            as may_touch
    from fact_spans
),

touching as (
    select struct_pack(identity, attribute, link, target) as subject, lo, hi from marked
    where may_touch
)

select identity, attribute, link, target, lo, hi from marked
where not may_touch
union all
select subject.*, lo, hi from merged('touching', 0);
