-- One row per fact, with its state and what the script must do about it. Returns the counts of each.

create table ledger as
with held as (
    select
        *,
        -- A value that smem holds on one of our aliases is ours to take back, with or without a ledger.
        coalesce(was = 'written', false)
        or (
            coalesce(reason = 'superseded', false) and not regexp_full_match(object, '@[0-9]+')
            and (object, attribute, value) in (select (s.object, s.attribute, s.value) from smem_facts as s)
        ) as is_held
    from verdicts
)

select
    held.* exclude (is_held, holds, was),
    steps,
    case
        when reason is null then 'written'
        when is_held or was = 'retracted' then 'retracted'
        when reason = 'superseded' then 'superseded'
        else 'skipped'
    end as state,
    case when reason is null and not is_held then 'add' when reason is not null and is_held then 'remove' end
        as change
from held
inner join objects using (object);

drop table verdicts;

select state, reason, change, count(*) as facts from ledger
group by all
order by all;
