-- The views that every history has. Its tables are:
--   spans(first_episode, last_episode, lo, hi)     the episodes that exist; see core/episodes.sql
--   deliberate(episode)                            those that a ^store command forced
--   symbols(symbol, string, integer, float)        with one of the three values set
--   wmes(wme, parent, attribute, value, child)     wme > 0 has a value symbol, wme < 0 a child node
--   intervals(wme, lo, hi, lti)                    in positions; lti is 0 for none
--   ltis(lti, node, name, promoted)                for LTIs that have names
-- The clock files add the view episodes(position, episode) and the macros episode_at and clipped.

-- One row per interval, in episode numbers.
create view dated_intervals as
select wme, episode_at(lo) as first_episode, episode_at(hi) as last_episode, lti
from intervals;

-- One row per window of a link. Intervals of one WME touch only where its LTI mark changes.
create view link_windows as
with marked as (
    select distinct wme from intervals
    where lti != 0
),

keyed as (
    select wme as key, lo, hi from intervals
    where wme < 0 and wme in (select marked.wme from marked)
)

select wme, lo, hi from intervals
where wme < 0 and wme not in (select marked.wme from marked)
union all
select key as wme, lo, hi from merged('keyed', 0);

create view windows as
select wme, lo, hi from intervals
where wme > 0
union all
select wme, lo, hi from link_windows;

-- One row per symbol, as Soar spells it and as a step of a path.
create view spellings as
select
    symbol,
    spelling(string, integer, float) as spelling,
    path_step(plain(string, integer, float)) as step
from symbols;
