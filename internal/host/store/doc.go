// Package store keeps the host's state in one bbolt file.
//
// A write is on disk when it returns. Each value is JSON behind a checksum, and
// [Open] reads all of them before it writes anything, so a damaged file is
// refused as it is found.
package store
