-- One row per chosen window, with what the scans of its run's $family made of its WME.
-- Takes $threshold.
-- kind: table

with own_facts as (
    select * from ledger
    where list_contains(runs, $family)
)

select
    wme, lo, coalesce(state, 'unqualified') as state,
    case
        when wme < 0 then 'scan mode takes no links'
        when reason is not null then explanation(reason)
        when state is not null then printf('taken by the scan after episode %d', low_of(recency))
        when length < $threshold then printf('too short: %d episodes, of %d needed', length, $threshold)
        else printf('no scan fell in it once it was %d episodes long', $threshold)
    end as why,
    object
from chosen_windows
inner join spellings as attributes on chosen_windows.attribute = attributes.symbol
left join spellings as constants on chosen_windows.value = constants.symbol
left join own_facts
    on
        chosen_windows.parent = own_facts.node and attributes.spelling = own_facts.attribute
        and constants.spelling = own_facts.value;
