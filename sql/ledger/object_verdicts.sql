-- One row per object of the ledger, with the reason why it is not to be written, or null. Of objects without a key that
-- look the same, each may be an earlier one come back, so only as many are written as were ever there at once.
-- Takes $unchanging.
-- kind: table

with lookalikes as (
    select object from known_objects
    where look is not null and objection is null
    window alike as (partition by parent, kind, look)
    qualify row_number() over (alike order by recency desc, first_episode desc, node desc) > max(lookalikes) over alike
)

select
    object, steps, parent, recency, is_shared, is_named,
    case
        when objection is not null then objection
        when object in (select lookalikes.object from lookalikes) then 'may have returned'
        when $unchanging and changed then 'changes'
    end as reason
from known_objects;
