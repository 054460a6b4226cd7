//go:build !js

package launch_test

import (
	"encoding/json"
	"strings"
	"testing"
	"time"

	"github.com/interlock/interlock/internal/wire"
	"github.com/interlock/interlock/preset"
)

func TestConfigureChecksADurationAndReadsSayWhenItEnds(t *testing.T) {
	r := start(t, small)
	client := r.mcp()
	full := args{"sessionId": r.session, "preset": preset.FullAccess, "duration": "1 Hour", "confirm": true}
	for _, bad := range []args{
		with(full, "duration", "0s"), with(full, "duration", "25h"), with(full, "duration", " "), with(full, "duration", 90),
		with(full, "preset", preset.ReadOnly),
	} {
		if text, _ := r.tool(client, "session/configure", bad); !strings.Contains(text, "INVALID_PARAMS") {
			t.Errorf("%v: %s", bad, text)
		}
	}

	r.tool(client, "session/configure", full)
	text, _ := r.tool(client, "session/get", args{"sessionId": r.session})
	var got wire.Summary
	must(t, json.Unmarshal([]byte(text), &got))
	if got.Duration != "1h" || got.ReturnsTo != preset.WorkspaceWrite || (time.Until(got.EndsAt)-time.Hour).Abs() > time.Minute {
		t.Errorf("session/get = %s", text)
	}
}
