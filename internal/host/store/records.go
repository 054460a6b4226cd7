//go:build !js

package store

import (
	"encoding/binary"
	"encoding/json"
	"errors"
	"hash/crc32"
	"time"

	jsonv2 "github.com/go-json-experiment/json"
	jsonv1 "github.com/go-json-experiment/json/v1"

	"github.com/interlock/interlock/preset"
	"github.com/interlock/interlock/transcript"
)

// Format is the version of the layout below. Raise it for any change that an
// earlier release would misread, and add a fixture under testdata.
const Format = 2

// No id occurs in both tables, so a record found on a loose page says what it is.
const schema = `
	CREATE TABLE state (id INTEGER PRIMARY KEY, record BLOB NOT NULL);
	CREATE TABLE entries (id INTEGER PRIMARY KEY, record BLOB NOT NULL);`

// The state table holds these, and each Session under its number.
const (
	settingsID int64 = -1 - iota
	secretsID
	pluginsID
	censusID
)

// seqBits is how much of an entry's id is its Seq. The rest is its session's number.
const seqBits = 32

func entryID(session, seq int) int64 { return int64(session)<<seqBits | int64(seq) }

func splitID(id int64) (session, seq int) { return int(id >> seqBits), int(id & (1<<seqBits - 1)) }

// Settings is what the host knows apart from any one session.
type Settings struct {
	Default         preset.Name `json:"default"`
	DefaultRevision int         `json:"defaultRevision"`
	// LastSession and LastRequest are the highest numbers given out so far.
	LastSession int `json:"lastSession"`
	LastRequest int `json:"lastRequest"`
	// Projects are the folders that the user has added in the console.
	Projects []string `json:"projects,omitempty"`
	// Allowances are by project folder.
	Allowances map[string]Allowance `json:"allowances,omitempty"`
}

// Allowance is what the user has allowed in every session of one project.
type Allowance struct {
	Hosts []Host `json:"hosts,omitempty"`
	// Agents are the ids of those that may run held only by their own modes.
	Agents []string `json:"agents,omitempty"`
}

// Host is a destination that the user has allowed.
type Host struct {
	// Address is host:port.
	Address string `json:"address"`
	// Local says that the user knew it to be on this computer or its network.
	Local bool `json:"local,omitempty"`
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
	// AutoTitle is the agent's title, or the first message. It is shown while Title is empty.
	AutoTitle string `json:"autoTitle,omitempty"`
	// Working says that a turn has yet to end. At a start, the host's own end cut it off.
	Working bool `json:"working,omitempty"`
	// Unseen says that the last turn ended with nobody looking.
	Unseen bool             `json:"unseen,omitempty"`
	Usage  transcript.Usage `json:"usage,omitzero"`
	// Chosen is what the user has picked. It is replaced, never changed.
	Chosen map[transcript.OptionKind]string `json:"chosen,omitempty"`
	// Before is the preset that Full access replaced. Timed, if set, says when it returns.
	Before preset.Name `json:"before,omitempty"`
	Timed  *Timed      `json:"timed,omitempty"`
	// Workspace is the project's folder: absolute, and free of links.
	Workspace string `json:"workspace"`
	Agent     Agent  `json:"agent,omitzero"`
	// Entries is the length of the stored transcript.
	Entries int `json:"entries"`
	// Preamble counts the notices that a session had while it was still empty.
	Preamble int `json:"preamble,omitempty"`
	// Resume is the agent's own name for the conversation.
	Resume string `json:"resume,omitempty"`
	// Untold is what the agent is to hear with its next prompt.
	Untold []string `json:"untold,omitempty"`
	// Hosts are those that the user has allowed for this session.
	Hosts []Host `json:"hosts,omitempty"`
}

// Agent is a coding agent's command line. The zero value is the built-in shell.
type Agent struct {
	Env  []string `json:"env,omitempty"`
	Args []string `json:"args,omitempty"`
}

// Secrets holds hashes, never the secrets themselves.
type Secrets struct {
	// Browsers are the signed-in browsers, oldest first.
	Browsers []string `json:"browsers,omitempty"`
	MCP      string   `json:"mcp,omitempty"`
}

// Plugin is what is remembered of a plugin, even after its folder has gone.
type Plugin struct {
	// Host is its panel's host name. One without was first served at 127.0.0.1, on a
	// port of its own.
	Host    string   `json:"host,omitempty"`
	Port    int      `json:"port"`
	Granted []string `json:"granted,omitempty"`
	// Files is the digest of the files that were granted, and Changed says that the
	// grants ended because it no longer matched.
	Files   string `json:"files,omitempty"`
	Changed bool   `json:"changed,omitempty"`
}

// census is the store's own record.
type census struct {
	// Sessions counts them, so that a lost record is noticed too.
	Sessions int `json:"sessions"`
	// Deleted lists the sessions whose text may still be in the file.
	Deleted []int `json:"deleted,omitempty"`
}

// State is everything in a store but the transcripts.
type State struct {
	Settings Settings
	// Sessions are in order of Number.
	Sessions []Session
	Secrets  Secrets
	Plugins  map[string]Plugin

	census census
}

// singles returns where each record that is not a session belongs.
func (s *State) singles() map[int64]any {
	return map[int64]any{settingsID: &s.Settings, secretsID: &s.Secrets, pluginsID: &s.Plugins, censusID: &s.census}
}

// add decodes a record of the state table.
func (s *State) add(id int64, record []byte) error {
	if id < 0 {
		return unseal(id, record, s.singles()[id])
	}
	var session Session
	err := unseal(id, record, &session)
	if err == nil {
		s.Sessions = append(s.Sessions, session)
	}
	return err
}

var errChecksum = errors.New("a record does not match its checksum")

// The checksum covers the key, so that a record cannot pass for another.
func checksum(key, payload []byte) uint32 {
	return crc32.Update(crc32.ChecksumIEEE(key), crc32.IEEETable, payload)
}

func keyOf(id int64) []byte { return binary.BigEndian.AppendUint64(nil, uint64(id)) }

func sealJSON(id int64, payload []byte) []byte {
	return append(binary.BigEndian.AppendUint32(nil, checksum(keyOf(id), payload)), payload...)
}

func seal(id int64, value any) ([]byte, error) {
	payload, err := json.Marshal(value)
	return sealJSON(id, payload), err
}

func intact(key, record []byte) bool {
	return len(record) > crc32.Size && binary.BigEndian.Uint32(record) == checksum(key, record[crc32.Size:])
}

func unseal(id int64, record []byte, value any) error {
	if !intact(keyOf(id), record) {
		return errChecksum
	}
	// This reads as encoding/json does, without its first pass to validate.
	return jsonv2.Unmarshal(record[crc32.Size:], value, jsonv1.DefaultOptionsV1(), jsonv1.ReportErrorsWithLegacySemantics(false))
}
