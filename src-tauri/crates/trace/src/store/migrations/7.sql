-- Work on the whole library that is still to be done. A row stays until its work is, so a kill only delays it.
CREATE TABLE chores (name TEXT PRIMARY KEY) STRICT;

-- Runs that were deleted before have left remains, and totals lack their known parts.
INSERT INTO chores SELECT column1 FROM (VALUES ('erase'), ('count'))
WHERE EXISTS (SELECT 1 FROM pragma_user_version WHERE user_version > 0);
