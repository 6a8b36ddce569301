-- One row per examined stay and longest span in which the asked features, together, have one `value` there. That is a
-- sum of digests, so a feature may have several symbols. A branch counts as one digest of all that it holds.
-- The `label` is the symbol itself, where the key is one short and plain symbol.
-- kind: table

with digested as materialized (
    select
        stay, kind, branch, feature, lo, hi, plain(string, integer, float) as text,
        digest(feature || ' ' || spelling(string, integer, float)) as amount
    from terms
    inner join symbols on terms.value = symbols.symbol
),

in_branches as (
    select branch as subject, lo, hi, amount from digested
    anti join asked on digested.kind = asked.kind and digested.feature = asked.steps
),

amounts as (
    select stay as subject, lo, hi, amount from digested
    semi join asked on digested.kind = asked.kind and digested.feature = asked.steps
    union all
    select parent as subject, whole.lo, whole.hi, digest(total::varchar) as amount from summed('in_branches') as whole
    inner join homes on whole.subject = homes.stay
),

labels as (
    select amount as value, min(text) as label from digested
    where regexp_full_match(text, '[\w .-]{1,24}')
    group by amount
),

spans as (
    select subject as stay, lo, hi, (total & 18446744073709551615)::ubigint as value from summed('amounts')
)

select stay, lo, hi, value, label from spans
left join labels using (value);
