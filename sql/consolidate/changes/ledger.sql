-- One row per fact, with its state, and the `change` that a script must make to an smem that has the earlier ones.
-- kind: table

with judged as (
    select
        *, coalesce(reason in ('superseded', 'relation ended'), false) as is_over,
        -- A value that smem holds on one of our aliases is ours to take back, with or without a ledger.
        coalesce(was = 'written', false) or (is_over and is_in_smem and not is_numbered(object)) as is_held
    from verdicts
)

select
    judged.* exclude (is_over, is_held, is_in_smem, was),
    case
        when reason is null then 'written'
        when is_held or was = 'retracted' then 'retracted'
        when is_over then 'superseded'
        else 'skipped'
    end as state,
    case when reason is null and not is_held then 'add' when reason is not null and is_held then 'remove' end
        as change
from judged;
