-- One row per object of a script, with its name there: a variable that starts with $letter if $variables, or else its
-- number among `lti_numbers`, or its alias.
-- kind: table

select
    script_objects.*,
    if($variables, '<' || $letter || turn || '>', coalesce('@' || lti, object)) as name,
    -- A variable lasts for one command. Aliases can be spread over many, which Soar loads in less memory.
    if($variables, 0, (turn - 1) // 1000) as command
from script_objects
left join lti_numbers on script_objects.object = lti_numbers.alias;
