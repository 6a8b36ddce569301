-- One row per future episode, twenty to each power of ten, with the bytes added by then, scaled by $scale. Rows keep
-- coming at their recent rates, and grow wider as the numbers in them do.
-- kind: table

with rates as (
    select
        sum(episodes) as recent_episodes,
        sum(columns('^(bytes|points|ranges|wmes|symbols)$')) / sum(episodes)
    from path_additions
    where recent
),

sizes as (
    select
        (select max(last_episode) from spans) as last_episode,
        (select max(wme) from wmes) as last_wme,
        (select max(symbol) from symbols) as last_symbol
),

stops as (
    select
        round(least(last_episode * 10 ** (step / 20), 2e12))::bigint as episode,
        -- The first stop stands for the recent episodes, and each other for the stretch that leads to it.
        case when step = 0 then last_episode - recent_episodes / 2 else last_episode * 10 ** ((step - 0.5) / 20) end
            as middle,
        step, last_episode, last_wme, last_symbol, rates.*
    from (select unnest(range(241)) as step)
    cross join sizes
    cross join rates
    where episode <= 1.1e12
),

numbered as (
    select
        *,
        coalesce(last_wme, 1) + wmes * (middle - last_episode) as wme,
        last_symbol + symbols * (middle - last_episode) as symbol
    from stops
),

modelled as (
    select
        step, episode, bytes,
        episode - lag(episode) over (order by step) as stretch,
        episode_size(middle)
        + points * point_size(wme, middle, points * middle) + ranges * range_size(wme, middle, ranges * middle)
        + wmes * wme_size(greatest(wme, 1), symbol, middle) + symbols * symbol_size(symbol, width(middle)) as size
    from numbered
),

relative as (
    select step, episode, stretch * bytes * size / first(size) over (order by step) as bytes from modelled
)

select episode, round(coalesce(sum(bytes) over (order by step), 0) * $scale)::bigint as added
from relative
order by step;
