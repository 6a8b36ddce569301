-- One row per fact of the ledger, with the reason why it is not to be written, or null, whether or not a link leads to
-- it. Takes $architecture, $unchanging and $min_runs. With more than one run to convince, the last run alone does not
-- decide: a fact must have been so at the end of that many, and of an attribute's values the latest such wins.
-- kind: table

with recurring_values as (
    select object, attribute, max(recency) as latest from known_facts
    where $min_runs > 1 and len(runs_ending_so) >= $min_runs and not multivalued
    group by object, attribute
)

select
    known_facts.*, own.steps,
    case
        when not $architecture and own.steps = '' and is_architecture(attribute, value) then 'architecture'
        when len(runs) < $min_runs then 'too few runs'
        when $min_runs = 1 and objection is not null then objection
        when $min_runs > 1 and (len(runs_ending_so) < $min_runs or known_facts.recency < latest) then 'superseded'
        when $unchanging and changed then 'changes'
        when not (is_spellable(attribute) and is_spellable(value)) then 'no spelling in Soar'
        else coalesce(own.reason, children.reason)
    end as reason
from known_facts
inner join object_verdicts as own using (object)
left join object_verdicts as children on known_facts.value = children.object
left join recurring_values using (object, attribute);
