-- One row per keep rule and span that it keeps, with the newest episodes that --max-size is trying to fit.
-- kind: view

select rule, lo, hi from rule_spans
union all
select rule, lo, hi from newest_episodes;
