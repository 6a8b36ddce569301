-- One row per followed fact, with what is known of its ends. A fact is judged when its `ends` are all there: its
-- object, and a link's child unless that is a mere part of it. A link `contains` its child if that travels, and such a
-- link is a home to it, but not if it only leads from one entry of a list to the next.
-- kind: table

select
    fact, parents.last_seen as parent_seen, children.last_seen as child_seen,
    link and not coalesce(children.is_part and children.parent = parents.object, false) as has_two_ends,
    if(has_two_ends, [parents.identity, children.identity], [parents.identity]) as ends,
    if(has_two_ends, least(parents.episodes, children.episodes), parents.episodes) as most_episodes,
    contains
    or (
        coalesce(link and ((home.kind = children.kind and home.moves) or home.population = own.population), false)
        and not coalesce(holder.population = own.population and not home.has_siblings, false)
    ) as contains
from followed_facts
inner join described_objects as parents using (object)
left join described_objects as children on followed_facts.value = children.object
left join attributes using (attribute)
left join kind_rules as holder on parents.kind = holder.kind
left join kind_rules as home on if(link, concat(holder.step, '.', attributes.step), null) = home.kind
left join kind_rules as own on children.kind = own.kind;
