-- One row per fact, with its state, and the `change` that a script must make to an smem that has the earlier ones.
-- kind: table

with held as (
    select
        *,
        -- A value that smem holds on one of our aliases is ours to take back, with or without a ledger.
        coalesce(was = 'written', false)
        or (
            coalesce(reason in ('superseded', 'relation ended'), false) and not is_numbered(object)
            and (object, attribute, value) in (select (s.object, s.attribute, s.value) from smem_facts as s)
        ) as is_held
    from verdicts
)

select
    held.* exclude (is_held, was),
    case
        when reason is null then 'written'
        when is_held or was = 'retracted' then 'retracted'
        when reason in ('superseded', 'relation ended') then 'superseded'
        else 'skipped'
    end as state,
    case when reason is null and not is_held then 'add' when reason is not null and is_held then 'remove' end
        as change
from held;
