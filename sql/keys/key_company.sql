-- One row per candidate key: of the pairs of its objects that have had one parent, the share that `met` there.
-- Sixty objects stand for all, each as one bit, so that no pair takes a row.
-- kind: table

with chosen as (
    select candidate, object, row_number() over (partition by candidate order by object) as turn
    from (select distinct candidate, object from sampled_objects)
    qualify turn <= 60
),

present as materialized (
    select struct_pack(candidate, parent) as subject, lo, hi, 1::bigint << turn as amount
    from sampled_objects
    inner join chosen using (candidate, object)
),

gatherings as (
    select distinct subject, total as members from summed('present')
),

circles as (
    select subject, bit_or(amount) over (partition by subject) as siblings, amount
    from (select distinct subject, amount from present)
),

others as (
    select
        circles.subject.candidate, bit_count(bit_or(siblings)) - 1 as could_meet, bit_count(bit_or(members)) - 1 as met
    from circles
    inner join gatherings on circles.subject = gatherings.subject and members & amount != 0
    group by circles.subject.candidate, amount
)

select candidate, sum(met) / greatest(sum(could_meet), 1) as met from others
group by candidate;
