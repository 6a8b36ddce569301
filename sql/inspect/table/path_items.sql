-- One row per symbol or node that a path ever ends on, with its value in the one column that can hold them all:
-- `integer`, `number` or `text`. Items that are then alike, as 1 and 1.0 are, have the same `subject`.
-- kind: table

with found as materialized (
    select item, string, integer, float
    from (select distinct item from path_holdings)
    left join symbols on item = symbol
),

kinds as (
    select
        count(integer) = count(*) as all_integers,
        -- A double holds no larger integer exactly.
        bool_and(item >= 0 and string is null and coalesce(abs(integer::hugeint) <= 2 ** 53, true)) as all_numbers
    from found
),

typed as (
    select
        item,
        case when all_integers then found.integer end as integer,
        case when all_numbers and not all_integers then coalesce(found.integer, float, 'nan'::double) end as number,
        case
            when all_numbers or all_integers then null
            when item < 0 then '<n' || (-1 - item) || '>'
            else plain(string, found.integer, float)
        end as text
    from found
    cross join kinds
)

select *, dense_rank() over (order by integer, number, text) as subject from typed;
