-- One row per stay and position at which another object takes its node over: its key's value changes, or it belongs
-- to a parent that is cut there.
-- kind: table

with recursive heirs as materialized (
    select stay, parent, lo, hi, scale_of(lo, hi) as scale, unnest(blocks_of(lo, hi)) as block
    from homes
    inner join kind_rules using (kind)
    where not moves and population is null and hi > lo and parent != top_stay()
),

scales as materialized (
    select distinct parent, scale from heirs
),

key_ends as (
    select stay, homes.lo, homes.hi, unnest([key_spans.lo, key_spans.hi + 1]) as position from key_spans
    inner join homes using (stay)
    where key_spans.lo > homes.lo or key_spans.hi < homes.hi
),

walk (stay, position) as (
    select stay, position from key_ends
    where position > lo and position <= hi
    union
    select heirs.stay, position
    from walk
    inner join scales on walk.stay = scales.parent
    inner join heirs on scales.parent = heirs.parent and scales.scale = heirs.scale and position >> scales.scale = block
    where position > heirs.lo and position <= heirs.hi
)

select stay, position from walk;
