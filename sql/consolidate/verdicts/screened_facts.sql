-- One row per fact but the dates, with the reason why it is not to be written, or null, whether or not a link leads to
-- it. Takes $architecture and $unchanging. With $min_runs above 1, the last run alone does not decide: a fact must have
-- been so at the end of that many, and of an attribute's values those of the latest such run win.
-- An LTI of the agent's own takes only attributes that are new to smem, as no query can have found anything by them.
-- kind: table

with latest_runs as (
    select object, attribute, max(list_max(runs_ending_so)) as latest from known_facts
    where $min_runs > 1 and len(runs_ending_so) >= $min_runs and not multivalued
    group by object, attribute
),

agents_attributes as (
    select attribute from smem_facts
    except
    select attribute from known_facts
    where was in ('written', 'retracted') and is_numbered(object)
)

select
    known_facts.*, own.steps,
    smem_facts.object is not null as is_in_smem,
    case
        when not $architecture and own.steps = '' and is_architecture(attribute, value) then 'architecture'
        when len(runs) < $min_runs then 'too few runs'
        when $min_runs = 1 and objection is not null then objection
        when $min_runs > 1 and (len(runs_ending_so) < $min_runs or list_max(runs_ending_so) < latest) then 'superseded'
        when $unchanging and changed then 'changes'
        when not (is_spellable(attribute) and is_spellable(value)) then 'no spelling in Soar'
        when is_numbered(object) and not is_in_smem and attribute in (select a.attribute from agents_attributes as a)
            then 'own LTI'
    end as reason
from known_facts
inner join known_objects as own using (object)
left join smem_facts using (object, attribute, value)
left join latest_runs using (object, attribute)
where attribute != date_attribute();
