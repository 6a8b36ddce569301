-- One row per two of $kinds in which one value of a key was seen in turn, and whether it was ever in both at once.
-- kind: table

with ordered as (
    select kind, lag(kind) over in_time as other, lo <= lag(hi) over in_time as clash
    from stay_keys
    where kind in (select unnest($kinds::varchar[]))
    window in_time as (partition by value order by lo, kind)
)

select least(kind, other) as one, greatest(kind, other) as another, bool_or(clash) as clashes
from ordered
where kind != other
group by all
order by all;
