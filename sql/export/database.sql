-- One view per table of an epmem database. $marks says whether its intervals carry LTI marks.

-- Cue retrieval never looks at the episodes table, so it can match an evicted episode and then retrieve
-- nothing. Starting each interval just after the previous kept episode makes an evicted episode look like
-- the next kept one, which wins the tie as the more recent.
create temp table stretched as
with chosen as (
    select wme, lo, hi, lti from intervals
    where $marks
    union all
    select wme, lo, hi, 0 as lti from windows
    where not $marks
),

dated as (
    select
        wme, lo, hi, lti,
        coalesce(episode_at(nullif(lo - 1, 0)), 0) + 1 as start_episode_id,
        episode_at(hi) as end_episode_id
    from chosen
)

select
    wme, start_episode_id, end_episode_id, lti as lti_id,
    case
        when hi = (select max(spans.hi) from spans) then 'now'
        when start_episode_id = end_episode_id then 'point'
        else 'range'
    end::enum('now', 'point', 'range') as shape
from dated
order by abs(wme), lo;

-- The engines find a range only through its fork node: the number in it with the most trailing zeros.
create temp view exported as
select
    *,
    wme as wc_id,
    -wme as wi_id,
    start_episode_id as episode_id,
    floor(log2(xor(start_episode_id - 1, end_episode_id)))::integer as zeros,
    (end_episode_id >> zeros) << zeros as rit_id
from stretched;

create temp view epmem_wmes_constant_now as select * from exported
where wme > 0 and shape = 'now';
create temp view epmem_wmes_constant_point as select * from exported
where wme > 0 and shape = 'point';
create temp view epmem_wmes_constant_range as select * from exported
where wme > 0 and shape = 'range';
create temp view epmem_wmes_identifier_now as select * from exported
where wme < 0 and shape = 'now';
create temp view epmem_wmes_identifier_point as select * from exported
where wme < 0 and shape = 'point';
create temp view epmem_wmes_identifier_range as select * from exported
where wme < 0 and shape = 'range';

create temp view epmem_wmes_constant as
select wme as wc_id, parent as parent_n_id, attribute as attribute_s_id, value as value_s_id
from wmes
where wme > 0
order by wc_id;

-- Retrieval prunes links by the end of their latest interval.
create temp view epmem_wmes_identifier as
with ends as (
    select wme, max(case when shape = 'now' then 9223372036854775807 else end_episode_id end) as latest
    from stretched
    where wme < 0
    group by wme
)

select
    -wme as wi_id, parent as parent_n_id, attribute as attribute_s_id, child as child_n_id,
    coalesce(latest, 0) as last_episode_id
from wmes
left join ends using (wme)
where wme < 0
order by wi_id;

create temp view epmem_episodes as select episode as episode_id from episodes
order by episode;

create temp view epmem_symbols_type as
select symbol as s_id, case when string is not null then 2 when integer is not null then 3 else 4 end as symbol_type
from symbols
order by symbol;

create temp view epmem_symbols_string as
select symbol as s_id, string as symbol_value from symbols
where string is not null
order by symbol;

create temp view epmem_symbols_integer as
select symbol as s_id, integer as symbol_value from symbols
where integer is not null
order by symbol;

create temp view epmem_symbols_float as
select symbol as s_id, float as symbol_value from symbols
where string is null and integer is null
order by symbol;

-- One row per node and LTI mark that it has had.
create temp view marks as
select child as node, lti, min(lo) as since
from intervals
inner join wmes using (wme)
where wme < 0
group by child, lti;

create temp view epmem_nodes_soar as
select 0 as n_id, null::integer as lti_id
union all
select node as n_id, lti as lti_id from marks
where node != 0
order by n_id, lti_id;

create temp view epmem_nodes_jsoar as select distinct n_id from epmem_nodes_soar
order by n_id;

create temp view epmem_lti as
with numbered as (
    select node, 'L' || lti as name, episode_at(since) as promoted
    from marks
    where lti != 0 and lti not in (select ltis.lti from ltis) and node not in (select ltis.node from ltis)
    qualify
        row_number() over (partition by node order by since, lti) = 1
        and row_number() over (partition by lti order by since, node) = 1
)

select node as n_id, ascii(name) as soar_letter, name[2:]::bigint as soar_number, promoted as promotion_episode_id
from (
    select node, name, promoted from ltis
    union all
    select * from numbered
)
order by n_id;
