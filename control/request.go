package control

import (
	"errors"
	"maps"
	"slices"
	"strconv"

	"github.com/go-json-experiment/json"
	"github.com/go-json-experiment/json/jsontext"

	"github.com/interlock/interlock/control/ask"
)

// MaxRequestBytes is the size past which a request is refused unread.
const MaxRequestBytes = ask.MaxRequestBytes

const confirmKey = "confirm"

// Request is a call, before any check.
type Request struct {
	Operation string
	// Args is a JSON object. Empty stands for {}.
	Args    []byte
	Confirm bool
	// Err, if set, is why the request could not be taken in. The gateway refuses
	// the call with it at step 2, and audits that like any other refusal.
	Err error
}

// ParseRequest reads a plugin's request:
//
//	{"operation": "session/delete", "args": {"sessionId": "…"}, "confirm": true}
//
// Only the boolean true confirms. Any fault is left in the request's Err.
func ParseRequest(body []byte) Request {
	// The first reading lets repeated keys by, so that their refusal is audited
	// under the operation that was tried.
	members, err := decodeObject(body, jsontext.AllowDuplicateNames(true))
	if err != nil {
		return Request{Err: err}
	}
	request := Request{Args: members["args"], Confirm: members[confirmKey].Kind() == 't'}
	if json.Unmarshal(members["operation"], &request.Operation) != nil {
		return Request{Err: refuse(InvalidParams, "args.string", "Name", "operation")}
	}
	if _, request.Err = decodeObject(body); request.Err != nil {
		return request
	}
	for _, name := range slices.Sorted(maps.Keys(members)) {
		if name != "operation" && name != "args" && name != confirmKey {
			request.Err = refuse(InvalidParams, "args.unknown", "Name", quoted(name))
			break
		}
	}
	return request
}

// ParseToolCall reads an MCP tool's arguments, which have confirm beside them.
func ParseToolCall(operation string, arguments []byte) Request {
	members, err := decodeObject(arguments)
	if err != nil {
		return Request{Operation: operation, Err: err}
	}
	request := Request{Operation: operation, Confirm: members[confirmKey].Kind() == 't'}
	delete(members, confirmKey)
	request.Args, request.Err = json.Marshal(members)
	return request
}

// TooLarge returns the refusal of a request past [MaxRequestBytes].
func TooLarge() error {
	return refuse(InvalidParams, "request.large", "MiB", strconv.Itoa(MaxRequestBytes>>20))
}

// maxMembers keeps an object of countless tiny keys from costing a sort.
const maxMembers = 256

// decodeObject splits a JSON object, refusing repeated keys and invalid UTF-8.
// Nothing, or null, is an empty object.
func decodeObject(raw []byte, options ...json.Options) (map[string]jsontext.Value, error) {
	if len(raw) > MaxRequestBytes {
		return nil, TooLarge()
	}
	if len(raw) == 0 {
		return nil, nil
	}
	var members map[string]jsontext.Value
	switch err := json.Unmarshal(raw, &members, options...); {
	case errors.Is(err, jsontext.ErrDuplicateName):
		return nil, refuse(InvalidParams, "request.repeated")
	case err != nil || len(members) > maxMembers:
		return nil, refuse(InvalidParams, "request.malformed")
	}
	return members, nil
}
