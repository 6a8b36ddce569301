-- As `observed_facts`: one row per followed fact, with the `objection` that it is no longer so, if there is one:
--   its ends were later there without it;
--   its attribute holds one value at a time, and had a later one;
--   it contains a child that was later seen elsewhere.
-- The verdict `is_new` unless all that it rests on came before position $trusted. Nothing after $at counts.
-- kind: table

with timed as (
    select
        followed_facts.* exclude (contains), fact_ends.contains, episodes_together, has_several,
        coalesce(multivalued, false) as multivalued, coalesce(held, 0) as last_true,
        greatest(
            if(has_two_ends, last_together, parent_seen),
            case when not multivalued then last_held end,
            case when fact_ends.contains then child_seen end,
            0
        ) as last_judged
    from followed_facts
    inner join fact_ends using (fact)
    left join slot_evidence using (identity, attribute)
    left join times_together on followed_facts.fact = times_together.party
)

select
    object, null::integer as node, spelling as attribute, value, link,
    windows, longest, support, new_windows, new_support, first_seen, last_seen, held_until, multivalued, contains,
    case when first_seen > $at then 'not in that episode' when last_judged > last_true then 'superseded' end
        as objection,
    first_seen > $at or greatest(last_judged, last_true) >= greatest($trusted, 1) as is_new,
    last_judged > last_true
    or coalesce((has_several and not multivalued) or episodes_together > support, false) as changed
from timed;
