-- One row per fact of the ledger, with the reason why it is not to be held, or null if it is.
-- Takes $min_runs, $architecture, and $at, which says whether an episode was named.

create or replace table verdicts as
with recursive screened as (
    select
        evidence.*,
        case
            when not $architecture and steps = '' and is_architecture(attribute, value) then 'architecture'
            when len(runs) < $min_runs then 'too few runs'
            when $at and not holds then 'not in that episode'
        end as objection
    from evidence
    inner join objects using (object)
),

crowds as (
    select object, attribute, true as crowded from clues
    where kind = 'crowded'
),

latest as (
    select object, attribute, max(recency) as latest from screened
    where objection is null
    group by all
),

ranked as materialized (
    select
        screened.* exclude (objection),
        case
            when objection is not null then objection
            when crowded is null and recency < latest then 'superseded'
            when not (is_spellable(attribute) and is_spellable(value)) then 'no spelling in Soar'
        end as objection
    from screened
    left join latest using (object, attribute)
    left join crowds using (object, attribute)
),

followed as materialized (
    select object, value from ranked
    where link and objection is null
),

reached (object) as (
    select object from objects
    where steps = ''
    union
    select followed.value from reached
    inner join followed using (object)
)

select
    ranked.* exclude (objection),
    case
        when objection is not null then objection
        when object not in (select reached.object from reached) then 'not reached'
        when
            (object, attribute, value) in (select (s.object, s.attribute, s.value) from smem_facts as s)
            and coalesce(was != 'written', true) then 'already in smem'
    end as reason
from ranked;
