-- One row per stay and position at which another object takes it over: its key's value changes, it is one of the
-- `strays` and enters or leaves its home, or it is a part of a parent that is cut there.
-- kind: table

with recursive heirs as materialized (
    -- A stay of up to 2^scale episodes touches two blocks of that size, so a cut finds its heirs by equal blocks.
    select
        stay, parent, lo, hi, ceil(log2(hi - lo + 1))::integer as scale,
        unnest(range(lo >> scale, (hi >> scale) + 1))::integer as block
    from told_apart
    inner join kind_rules using (kind)
    where not told_apart.moves and population is null and hi > lo and parent != top_stay()
),

scales as materialized (
    select distinct parent, scale from heirs
),

own as (
    select stay, position
    from
        (
            select stay, until, unnest([lo, hi + 1]) as position from stay_keys
            semi join kind_rules on stay_keys.kind = kind_rules.kind and kind_rules.is_keyed
            where lo > high_of(stay) or hi < until
        )
    where position > high_of(stay) and position <= until
    union all
    select stay, position
    from
        (
            select stay, lo, hi, unnest([linked_from, linked_until + 1]) as position
            from told_apart
            semi join strays using (stay)
        )
    where position > lo and position <= hi
),

walk (stay, position) as (
    select stay, position from own
    union
    select heirs.stay, position
    from walk
    inner join scales on walk.stay = scales.parent
    inner join heirs on scales.parent = heirs.parent and scales.scale = heirs.scale and position >> scales.scale = block
    where position > heirs.lo and position <= heirs.hi
)

select stay, position from walk;
