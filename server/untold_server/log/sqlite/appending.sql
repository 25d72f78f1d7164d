-- A row put into this view is an append, so that one statement can do many.
-- It belongs to the writer's connection, and is no part of the file.
CREATE TEMP VIEW appending (table_id, position, mark_before, mark, seat, command_id, data, feed_ids)
AS SELECT NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL;

-- The constraints on entries do the checking. A missing table or an unknown head leaves table_key
-- null, an old head repeats a position, and a resend repeats a command.
CREATE TEMP TRIGGER append INSTEAD OF INSERT ON appending BEGIN
    INSERT INTO entries VALUES (
        (
            SELECT key FROM tables JOIN entries ON table_key = key
            WHERE id = NEW.table_id AND position = NEW.position - 1 AND mark = NEW.mark_before
        ),
        NEW.position, NEW.mark, NEW.seat, NEW.command_id, NEW.data
    );
    INSERT OR IGNORE INTO feed_items
    SELECT (SELECT key FROM tables WHERE id = NEW.table_id), value, NEW.position
    FROM json_each(NEW.feed_ids);
END;
