//go:build !js

package webkit

import (
	"bytes"
	"context"
	"encoding/json"
	"fmt"
	"net/http"

	"github.com/interlock/interlock/ui/uitest/internal/driver"
	"github.com/interlock/interlock/ui/uitest/internal/webdriver"
)

type params = webdriver.Params

// session is the URL of a WebDriver session.
type session string

var client = &http.Client{Timeout: driver.CallTimeout}

func (s session) get(path string, out any) error {
	return s.call(context.Background(), http.MethodGet, path, nil, out)
}

func (s session) delete(path string) error {
	return s.call(context.Background(), http.MethodDelete, path, nil, nil)
}

func (s session) post(path string, in, out any) error {
	return s.postContext(context.Background(), path, in, out)
}

func (s session) postContext(ctx context.Context, path string, in, out any) error {
	body, err := json.Marshal(in)
	if err != nil {
		return err
	}
	return s.call(ctx, http.MethodPost, path, body, out)
}

func (s session) call(ctx context.Context, method, path string, body []byte, out any) error {
	request, err := http.NewRequestWithContext(ctx, method, string(s)+path, bytes.NewReader(body))
	if err != nil {
		return err
	}
	response, err := client.Do(request)
	if err != nil {
		return err
	}
	defer response.Body.Close()
	var reply struct{ Value json.RawMessage }
	switch err := json.NewDecoder(response.Body).Decode(&reply); {
	case err != nil:
		return fmt.Errorf("%s %s: %w", method, path, err)
	case response.StatusCode != http.StatusOK:
		return fmt.Errorf("%s %s: %s", method, path, reply.Value)
	case out == nil:
		return nil
	}
	return json.Unmarshal(reply.Value, out)
}
