// Package store keeps the host's state in one SQLite file.
//
// A write is on disk when it returns. Each record is JSON behind a checksum,
// since SQLite has none for its pages. [Open] checks every record but the
// transcripts', which are checked as they are read: a damaged entry costs that
// entry, and start-up does not grow with them.
package store

//go:generate go run github.com/interlock/interlock/locales/generate
