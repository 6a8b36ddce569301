-- One row per fact that a script retracts, with its commands. A $complete script has none. smem --remove fails, and
-- stops the whole script, on what is not there. Adding it first makes sure that it is, so a script can be sourced
-- twice.
-- kind: table

with spelt as (
    select
        row_number() over (order by steps, object, attribute, value) as turn, reason,
        concat('(', coalesce('@' || own.lti, object), ' ^', attribute, ' ', coalesce('@' || children.lti, value), ')')
            as clause
    from ledger
    left join lti_numbers as own on ledger.object = own.alias
    left join lti_numbers as children on ledger.value = children.alias
    where change = 'remove' and not $complete
)

select turn, printf(e'# retracted: %s\nsmem --add {%s}\nsmem --remove {%s}', reason, clause, clause) as text from spelt;
