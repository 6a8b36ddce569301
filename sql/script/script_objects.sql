-- One row per object that a script describes, in its order, with its name there: a variable that starts with $letter
-- if $variables, or else its number among `lti_numbers`, or its alias.
-- kind: table

with ordered as (
    select
        script_mentions.*, section,
        row_number() over (
            order by
                section, if(kind is null, script_mentions.steps, ''), run, first_episode, script_mentions.steps, object
        ) as turn
    from script_mentions
    left join script_sections using (kind)
)

select
    ordered.*,
    if($variables, '<' || $letter || turn || '>', coalesce('@' || lti, object)) as name,
    -- A variable lasts for one command. Aliases can be spread over many, which Soar loads in less memory.
    if($variables, 0, (turn - 1) // 1000) as command
from ordered
left join lti_numbers on ordered.object = lti_numbers.alias;
