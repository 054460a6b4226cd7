package proxy

import (
	"bufio"
	"context"
	"errors"
	"fmt"
	"io"
	"log/slog"
	"net"
	"net/http"
	"net/http/httptest"
	"net/netip"
	"net/url"
	"strings"
	"sync"
	"testing"

	"go.uber.org/goleak"
	"pgregory.net/rapid"

	"github.com/interlock/interlock/internal/loopback"
	"github.com/interlock/interlock/internal/testkit/seeded"
)

func TestMain(m *testing.M) { goleak.VerifyTestMain(m) }

// rig is a proxy with a server behind it, on loopback. Every name leads there.
type rig struct {
	*Proxy
	t             *testing.T
	address, port string
	allow         func(Destination) bool

	mu  sync.Mutex
	log []string
}

func newRig(t *testing.T, config func(port string) Config) *rig {
	server := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) { _, _ = io.WriteString(w, r.Host) }))
	listener := listen(t)
	r := &rig{t: t, address: listener.Addr().String(), allow: func(Destination) bool { return true }}
	_, r.port, _ = net.SplitHostPort(server.Listener.Addr().String())
	realLookUp, realUpstream := lookUp, upstreamFor
	lookUp = func(_ context.Context, host string) ([]netip.Addr, error) {
		r.note("look up " + host)
		return []netip.Addr{netip.MustParseAddr("127.0.0.1")}, nil
	}
	upstreamFor = func(Destination) *url.URL { return nil }
	c := config(r.port)
	c.Policy = r
	r.Proxy = New(c)
	r.Serve(listener)
	t.Cleanup(func() {
		r.Close()
		server.Close()
		lookUp, upstreamFor = realLookUp, realUpstream
	})
	return r
}

func plain(string) Config { return Config{} }

func listen(t *testing.T) net.Listener {
	listener, err := net.Listen("tcp", "127.0.0.1:0")
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(func() { _ = listener.Close() })
	return listener
}

func (r *rig) note(event string) {
	r.mu.Lock()
	defer r.mu.Unlock()
	r.log = append(r.log, event)
}

func (r *rig) Reach(_ context.Context, to Destination) bool {
	r.note(fmt.Sprintf("ask %s local=%t", to.Host, to.Local))
	return r.allow(to)
}

func (r *rig) Refused(to Destination) { r.note("refuse " + to.Host) }

// send writes a request's first line, and returns the status and the rest of the connection.
func (r *rig) send(line string) (int, net.Conn) {
	r.t.Helper()
	conn, err := net.Dial("tcp", r.address)
	if err != nil {
		r.t.Fatal(err)
	}
	r.t.Cleanup(func() { _ = conn.Close() })
	_, _ = fmt.Fprintf(conn, "%s HTTP/1.1\r\nHost: decoy\r\n\r\n", line)
	response, err := http.ReadResponse(bufio.NewReader(conn), &http.Request{Method: http.MethodHead})
	if err != nil {
		r.t.Fatal(err)
	}
	_ = response.Body.Close()
	return response.StatusCode, conn
}

// expect tries an address both ways, afresh.
func (r *rig) expect(address string, status int, log string) {
	r.t.Helper()
	for _, line := range []string{"CONNECT " + address, "GET http://" + address + "/"} {
		r.log = nil
		got, _ := r.send(line)
		r.mu.Lock()
		if logged := strings.Join(r.log, ", "); got != status || logged != log {
			r.t.Errorf("%s: %d, %q", line, got, logged)
		}
		r.mu.Unlock()
		r.transport.CloseIdleConnections()
	}
}

func TestANameIsNotLookedUpUntilItIsAllowed(t *testing.T) {
	r := newRig(t, plain)
	r.allow = func(Destination) bool { return false }
	r.expect("secret.example:"+r.port, http.StatusForbidden, "ask secret.example local=false")
}

func TestAHostThatProvesLocalIsCalledSo(t *testing.T) {
	r := newRig(t, plain)
	const twice = "ask a.example local=false, look up a.example, ask a.example local=true"
	r.expect("A.Example.:"+r.port, http.StatusOK, twice)
	r.expect("localhost:"+r.port, http.StatusOK, "ask localhost local=true")
	r.allow = func(to Destination) bool { return !to.Local }
	r.expect("a.example:"+r.port, http.StatusForbidden, twice)
	r.expect("[::ffff:127.0.0.1]:"+r.port, http.StatusForbidden, "ask 127.0.0.1 local=true")
}

func TestWhichAddressesAreLocal(t *testing.T) {
	for text := range strings.FieldsSeq("0.0.0.0 127.1.2.3 10.0.0.1 172.16.0.1 192.168.1.1 169.254.0.1 100.64.0.1 224.0.0.1 ::1 :: fe80::1 fd00::1") {
		if !isLocal(netip.MustParseAddr(text)) {
			t.Errorf("%s is not called local", text)
		}
	}
	if isLocal(netip.MustParseAddr("2001:db8:1234::1")) {
		t.Error("a global address is called local")
	}
}

func TestFreeAndBlockedHostsAskNobody(t *testing.T) {
	r := newRig(t, func(port string) Config {
		return Config{Free: []string{"model.example:" + port}, Blocked: []string{"*.telemetry.example"}}
	})
	r.expect("model.example:"+r.port, http.StatusOK, "look up model.example")
	r.expect("eu.telemetry.example:"+r.port, http.StatusForbidden, "refuse eu.telemetry.example")
	r.allow = func(Destination) bool { return false }
	r.expect("model.example:1", http.StatusForbidden, "ask model.example local=false")
	r.expect("my-model.example:"+r.port, http.StatusForbidden, "ask my-model.example local=false")
}

func TestTheHostsOwnPortIsNeverReached(t *testing.T) {
	own, err := loopback.Listen("127.0.0.1:0")
	if err != nil {
		t.Fatal(err)
	}
	own.Serve(http.NotFoundHandler(), slog.Default())
	defer func() { _ = own.Close() }()
	port := strings.TrimPrefix(own.Origin(), "http://127.0.0.1:")
	r := newRig(t, func(string) Config { return Config{Free: []string{"localhost:" + port}} })
	for _, host := range []string{"localhost", "127.0.0.1", "0.0.0.0"} {
		r.expect(host+":"+port, http.StatusForbidden, "refuse "+host)
	}
	r.expect("a.example:"+port, http.StatusForbidden, "ask a.example local=false, look up a.example, refuse a.example")
}

func TestTheProcessesOwnServerNeedsNoAnswer(t *testing.T) {
	r := newRig(t, func(port string) Config {
		return Config{Inside: func(netip.AddrPort) (net.Conn, error) { return net.Dial("tcp", "127.0.0.1:"+port) }}
	})
	r.expect("localhost:3000", http.StatusOK, "")
}

func TestCutEndsOnlyWhatNeededAnAnswer(t *testing.T) {
	r := newRig(t, func(port string) Config { return Config{Free: []string{"model.example:" + port}} })
	_, free := r.send("CONNECT model.example:" + r.port)
	_, asked := r.send("CONNECT localhost:" + r.port)
	r.Cut()
	if _, err := asked.Read(make([]byte, 1)); !errors.Is(err, io.EOF) {
		t.Errorf("the one that was asked about: %v", err)
	}
	_, _ = io.WriteString(free, "GET / HTTP/1.0\r\nHost: still\r\n\r\n")
	if reply, _ := io.ReadAll(free); !strings.HasSuffix(string(reply), "still") {
		t.Errorf("the free one: %q", reply)
	}
}

func TestThisComputersProxyIsUsed(t *testing.T) {
	r := newRig(t, plain)
	upstream := httptest.NewServer(http.HandlerFunc(func(_ http.ResponseWriter, request *http.Request) {
		r.note(request.Method + " " + request.Host + " " + request.Header.Get("Proxy-Authorization"))
	}))
	defer upstream.Close()
	lookUp = func(context.Context, string) ([]netip.Addr, error) { return nil, errors.New("only the proxy knows") }
	upstreamFor = func(Destination) *url.URL {
		return &url.URL{Scheme: "http", Host: upstream.Listener.Addr().String(), User: url.UserPassword("a", "b")}
	}
	if status, _ := r.send("CONNECT a.example:443"); status != http.StatusOK || r.log[1] != "CONNECT a.example:443 Basic YTpi" {
		t.Errorf("%d, %q", status, r.log)
	}
}

func TestAnAddressHasOneSpellingAndIsPlainText(t *testing.T) {
	accepted := 0
	seeded.Check(t, func(t *rapid.T) {
		parts := rapid.SampledFrom([]string{"a", "B", "1", ".", "-", "[::1]", "127.0.0.1", "é", "\u202e", " ", "@", "/", "%", "\n"})
		address := strings.Join(rapid.SliceOfN(parts, 1, 3).Draw(t, "host"), "") + rapid.SampledFrom([]string{":80", ":080", ":0", ":65536", ""}).Draw(t, "port")
		to, err := Parse(address)
		if err != nil {
			return
		}
		accepted++
		if again, _ := Parse(to.String()); again != to || to.Port != 80 || strings.Trim(to.Host, "ab0127.-:") != "" {
			t.Fatalf("%q gave %+v, and then %+v", address, to, again)
		}
	})
	if accepted == 0 {
		t.Error("no generated address is valid")
	}
}
