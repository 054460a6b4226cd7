//go:build !js

package store

import (
	"encoding/json"

	"github.com/interlock/interlock/internal/host/clock"
	"github.com/interlock/interlock/preset"
)

// Timed is Full access that ends.
type Timed struct {
	Duration preset.Duration `json:"duration"`
	Start    clock.Reading   `json:"start"`
}

type plainSession Session

// MarshalJSON stores a timed session under the preset that it returns to, so that a
// release which knows nothing of Timed does not take its Full access for lasting.
func (s Session) MarshalJSON() ([]byte, error) {
	if s.Timed != nil {
		s.Preset = s.Before
	}
	return json.Marshal(plainSession(s))
}

// UnmarshalJSON undoes MarshalJSON.
func (s *Session) UnmarshalJSON(data []byte) error {
	err := json.Unmarshal(data, (*plainSession)(s))
	if s.Timed != nil {
		s.Preset = preset.FullAccess
	}
	return err
}
