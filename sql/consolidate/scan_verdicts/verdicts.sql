-- One row per fact of the ledger, with the reason why it is not to be written, or null.
-- kind: view

with screened as materialized (
    select
        known_facts.*, steps, lti,
        case
            when '||' in (attribute, value) then 'empty string'
            when not (is_spellable(attribute) and is_spellable(value)) then 'no spelling in Soar'
        end as unfit
    from known_facts
    inner join known_objects using (object)
),

wanted as (
    select object, attribute, value, lti, count(*) over (partition by object) as size from screened
    where unfit is null
),

-- smem knows a fact that is on the node's own LTI, and a group that one LTI holds whole.
matches as (
    select wanted.*, smem_facts.object as holder, count(*) over (partition by wanted.object, holder) as shared
    from wanted
    inner join smem_facts using (attribute, value)
),

known as (
    select distinct object, attribute, value, true as known from matches
    where shared = size or holder = lti
)

select
    screened.* exclude (unfit, lti), false as is_in_smem,
    case
        when unfit is not null then unfit
        when (known and was is null) or was = 'skipped' then 'already in smem'
    end as reason
from screened
left join known using (object, attribute, value);
