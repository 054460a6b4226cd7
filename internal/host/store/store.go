//go:build !js

package store

import (
	"bytes"
	"slices"

	bolt "go.etcd.io/bbolt"

	"github.com/interlock/interlock/transcript"
)

// Change is a set of writes that reach the disk together, or not at all.
type Change struct {
	Settings *Settings
	Secrets  *Secrets
	// Plugins, unless nil, replaces every plugin's record.
	Plugins  map[string]Plugin
	Sessions []Session
	// Entries holds new and changed entries, by session number.
	Entries map[int][]transcript.Entry
	// Delete, unless 0, is the number of a session to remove with its transcript.
	Delete int
}

// Commit writes a change and syncs it.
func (s *Store) Commit(change Change) error {
	return s.db.Update(func(tx *bolt.Tx) (err error) {
		write := func(bucket, key []byte, record any) {
			if err == nil {
				err = put(tx.Bucket(bucket), key, record)
			}
		}
		if change.Settings != nil {
			write(singlesBucket, settingsKey, change.Settings)
		}
		if change.Secrets != nil {
			write(singlesBucket, secretsKey, change.Secrets)
		}
		if change.Plugins != nil {
			write(singlesBucket, pluginsKey, change.Plugins)
		}
		for _, session := range change.Sessions {
			write(sessionsBucket, sessionKey(session.Number), session)
		}
		for number, entries := range change.Entries {
			for _, entry := range entries {
				write(entriesBucket, entryKey(number, entry.Seq), entry)
			}
		}
		for _, bucket := range [][]byte{sessionsBucket, entriesBucket} {
			if change.Delete != 0 && err == nil {
				err = deletePrefix(tx.Bucket(bucket), sessionKey(change.Delete))
			}
		}
		return err
	})
}

// Entries returns those of a session's entries that are stored, by Seq.
func (s *Store) Entries(session int, seqs []int) ([]transcript.Entry, error) {
	entries := make([]transcript.Entry, 0, len(seqs))
	err := s.db.View(func(tx *bolt.Tx) error {
		bucket := tx.Bucket(entriesBucket)
		for _, seq := range seqs {
			key := entryKey(session, seq)
			if value := bucket.Get(key); value != nil {
				var entry transcript.Entry
				if err := unseal(key, value, &entry); err != nil {
					return err
				}
				entries = append(entries, entry)
			}
		}
		return nil
	})
	return entries, err
}

// put and deletePrefix keep a bucket's sequence equal to its number of records.
func put(bucket *bolt.Bucket, key []byte, record any) error {
	value, err := seal(key, record)
	if err != nil {
		return err
	}
	if bucket.Get(key) == nil {
		if _, err := bucket.NextSequence(); err != nil {
			return err
		}
	}
	return bucket.Put(key, value)
}

func deletePrefix(bucket *bolt.Bucket, prefix []byte) error {
	// Deleting under a cursor makes it skip keys, so they are gathered first.
	var keys [][]byte
	cursor := bucket.Cursor()
	for key, _ := cursor.Seek(prefix); bytes.HasPrefix(key, prefix); key, _ = cursor.Next() {
		keys = append(keys, slices.Clone(key))
	}
	for _, key := range keys {
		if err := bucket.Delete(key); err != nil {
			return err
		}
	}
	return bucket.SetSequence(bucket.Sequence() - uint64(len(keys)))
}
