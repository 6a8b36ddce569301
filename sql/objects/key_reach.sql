-- One row per kind with a key and several parents: whether two of the kind ever had one value at once, and whether
-- two parents ever held some at once. If only the second is so, the key tells things apart wherever they are.
-- kind: table

with keyed as materialized (
    select stay_keys.* from stay_keys
    inner join kinds using (kind)
    where has_several_parents
),

clashes as (
    select kind, coalesce(bool_or(clash), false) as clashes
    from (select kind, lo <= lag(hi) over (partition by kind, value order by lo) as clash from keyed)
    group by kind
),

held as (
    select struct_pack(kind, parent) as subject, lo, hi from keyed
),

company as (
    select kind, coalesce(bool_or(meets), false) as side_by_side
    from
        (
            select subject.kind, lo <= lag(hi) over (partition by subject.kind order by lo) as meets
            from merged('held', 0)
        )
    group by kind
)

select kind, clashes, side_by_side from clashes
inner join company using (kind);
