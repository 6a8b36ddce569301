-- One row per fact of the ledger, with the reason why it is not to be held, or null if it is.

create or replace table verdicts as
with screened as materialized (
    select
        *,
        case
            when '||' in (attribute, value) then 'empty string'
            when not (is_spellable(attribute) and is_spellable(value)) then 'no spelling in Soar'
        end as objection
    from evidence
),

wanted as (
    select object, attribute, value, count(*) over (partition by object) as size from screened
    where objection is null
),

-- smem knows a fact that is on the node's own LTI, and a group that one LTI holds whole.
own_ltis as (
    select object, value as lti from clues
    where kind = 'lti'
),

matches as (
    select wanted.*, smem_facts.object as lti, count(*) over (partition by wanted.object, lti) as shared
    from wanted
    inner join smem_facts using (attribute, value)
),

known as (
    select distinct object, attribute, value, true as known from matches
    where shared = size or (object, lti) in (select (own.object, own.lti) from own_ltis as own)
)

select
    screened.* exclude (objection),
    case
        when objection is not null then objection
        when (known and was is null) or was = 'skipped' then 'already in smem'
    end as reason
from screened
left join known using (object, attribute, value);
