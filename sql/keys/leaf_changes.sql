-- One row per sampled stay and position after which some of its leaves change: how many do, and how many of those
-- are `symbolic`, which is anything but one number giving way to another.
-- kind: table

with ended as (
    select own.probe, own.hi, not is_number or later.probe is null as is_symbolic
    from feature_values as own
    inner join features using (kind, feature)
    left join
        feature_values as later
        on own.probe = later.probe and own.feature = later.feature and own.hi + 1 = later.lo
    where not is_branch
)

select probe, hi, count(*) as leaves, count(*) filter (where is_symbolic) as symbolic from ended
group by probe, hi;
