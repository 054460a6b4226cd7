//go:build !js

package store

import (
	"encoding/binary"
	"encoding/json"
	"errors"
	"hash/crc32"
	"time"

	"github.com/interlock/interlock/preset"
)

// Format is the version of the layout below. Raise it for any change that an
// earlier release would misread, and add a fixture under testdata.
const Format = 1

var (
	// meta holds formatKey, in plain decimal so that any release can read it, and
	// nothing else.
	metaBucket = []byte("meta")
	formatKey  = []byte("format")

	// singles holds one record under each of these keys.
	singlesBucket = []byte("singles")
	settingsKey   = []byte("settings")
	secretsKey    = []byte("secrets")
	pluginsKey    = []byte("plugins")

	sessionsBucket = []byte("sessions") // by sessionKey
	entriesBucket  = []byte("entries")  // by entryKey
)

// Settings is what the host knows apart from any one session.
type Settings struct {
	Default         preset.Name `json:"default"`
	DefaultRevision int         `json:"defaultRevision"`
	// LastSession and LastRequest are the highest numbers given out so far.
	LastSession int `json:"lastSession"`
	LastRequest int `json:"lastRequest"`
}

// Session is a session without its transcript.
type Session struct {
	ID       string      `json:"id"`
	Number   int         `json:"number"`
	Title    string      `json:"title,omitempty"`
	Preset   preset.Name `json:"preset"`
	Revision int         `json:"revision"`
	Created  time.Time   `json:"created"`
	Updated  time.Time   `json:"updated"`
	// Entries is the length of the stored transcript.
	Entries int `json:"entries"`
	// Resume is the agent's own name for the conversation.
	Resume string `json:"resume,omitempty"`
}

// Secrets holds hashes, never the secrets themselves.
type Secrets struct {
	// Browsers are the signed-in browsers, oldest first.
	Browsers []string `json:"browsers,omitempty"`
	MCP      string   `json:"mcp,omitempty"`
}

// Plugin is what is remembered of a plugin, even after its folder has gone.
type Plugin struct {
	Port    int      `json:"port"`
	Granted []string `json:"granted,omitempty"`
}

func sessionKey(number int) []byte { return binary.BigEndian.AppendUint64(nil, uint64(number)) }

func entryKey(session, seq int) []byte {
	return binary.BigEndian.AppendUint64(sessionKey(session), uint64(seq))
}

// bbolt checksums its two header pages and nothing else, so each value starts
// with a checksum of its key and its JSON.
func checksum(key, payload []byte) uint32 {
	return crc32.Update(crc32.ChecksumIEEE(key), crc32.IEEETable, payload)
}

func seal(key []byte, record any) ([]byte, error) {
	payload, err := json.Marshal(record)
	return append(binary.BigEndian.AppendUint32(nil, checksum(key, payload)), payload...), err
}

func verify(key, value []byte) error {
	if len(value) < crc32.Size || binary.BigEndian.Uint32(value) != checksum(key, value[crc32.Size:]) {
		return errors.New("a record is missing, or does not match its checksum")
	}
	return nil
}

func unseal(key, value []byte, record any) error {
	if err := verify(key, value); err != nil {
		return err
	}
	return json.Unmarshal(value[crc32.Size:], record)
}
