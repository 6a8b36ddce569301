-- One row per object to describe, at the one `position` whose WMEs describe it. A thing is shown where it was last
-- seen, if that is position $trusted or later. So is each role or part that it leads to there. One that a thing of the
-- past merely refers to is shown with what is at home below it, and not at all if that includes things: else each
-- thing could copy the world.
-- A role has its own alias at its latest position. Any other row is an LTI of that episode alone, by its number plus
-- $shift in run $family, under $namespace. $at is the last position.
-- kind: table

with recursive holders (identity) as (
    select parent from followed_objects
    where sort = 'thing'
    union
    select parent from followed_objects
    inner join holders using (identity)
),

links as materialized (
    select
        fact_windows.identity, target, lo, hi, parent = fact_windows.identity as is_home,
        target in (
            select holders.identity from holders
            where holders.identity is not null
        ) as holds_things,
        scale_of(lo, hi) as scale, unnest(blocks_of(lo, hi)) as block
    from fact_windows
    inner join followed_objects on link and target = followed_objects.identity
    where sort != 'thing'
),

scales as materialized (
    select distinct identity, scale from links
),

walk (identity, position, is_own) as (
    select identity, last_seen, true from followed_objects
    where sort = 'thing' and last_seen >= $trusted
    union
    select target, position, position = $at or (is_own and is_home)
    from walk
    inner join scales on walk.identity = scales.identity
    inner join links
        on scales.identity = links.identity and scales.scale = links.scale and position >> scales.scale = block
    where position between lo and hi and (position = $at or is_home or (is_own and not holds_things))
),

-- A role that no thing leads to is not written, but the ledger remembers what lasted of it.
placed as (
    select distinct identity, position from walk
    union all
    select identity, last_seen as position from followed_objects
    anti join walk using (identity)
    where sort = 'role' and last_seen >= $trusted
)

select
    followed_objects.* exclude (object), position,
    sort != 'part' and position = max(position) over (partition by identity) as is_original,
    if(
        is_original, object,
        alias_of($namespace, step, digest(concat_ws(
            ' ', $family, first_episode + position - spans.lo + $shift, if(sort = 'part', node, identity)
        )))
    ) as object
from placed
asof join spans on greatest(position, 1) >= spans.lo
inner join followed_objects using (identity);
