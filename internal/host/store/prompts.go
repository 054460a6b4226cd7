//go:build !js

package store

import "github.com/interlock/interlock/transcript"

// Prompts calls each with a session's intact prompts, newest first, until it returns false.
func (s *Store) Prompts(session int, each func(transcript.Entry) bool) error {
	// An entry's kind is near the start of its record, so most need no decoding.
	rows, err := s.readers.Query(`SELECT id, record FROM entries WHERE id >= ? AND id < ? AND instr(substr(record, 1, 64), ?) ORDER BY id DESC`,
		entryID(session, 0), entryID(session+1, 0), []byte(`"kind":"`+transcript.Prompt+`"`))
	if err != nil {
		return err
	}
	defer func() { _ = rows.Close() }() // Err has any error
	for rows.Next() {
		var id int64
		var record []byte
		var entry transcript.Entry
		if err := rows.Scan(&id, &record); err != nil {
			return err
		}
		if unseal(id, record, &entry) == nil && !each(entry) {
			break
		}
	}
	return rows.Err()
}
