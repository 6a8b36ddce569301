-- One row: a hash of the episode, with its nodes, by which a run is known again. It does not depend on how symbols
-- and WMEs are numbered.
-- kind: view

select md5(concat(sum(md5_number_lower(concat_ws(' ', node, attribute, value, '#' || child))))) as fingerprint
from episode_wmes;
