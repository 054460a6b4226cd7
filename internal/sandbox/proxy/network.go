package proxy

import (
	"bufio"
	"context"
	"encoding/base64"
	"errors"
	"fmt"
	"net"
	"net/http"
	"net/netip"
	"net/url"
	"slices"
	"strings"
	"time"
)

// hostsFile answers from this computer's own list of names, and sends nothing.
var hostsFile = &net.Resolver{PreferGo: true, Dial: func(context.Context, string, string) (net.Conn, error) {
	return nil, errors.ErrUnsupported
}}

// knownAddresses returns a host's addresses, if they can be told without a network.
func knownAddresses(ctx context.Context, host string) []netip.Addr {
	if addr, err := netip.ParseAddr(host); err == nil {
		return []netip.Addr{addr}
	}
	if host == "localhost" || strings.HasSuffix(host, ".localhost") {
		return []netip.Addr{netip.AddrFrom4([4]byte{127, 0, 0, 1}), netip.IPv6Loopback()}
	}
	addrs, _ := resolve(ctx, hostsFile, host)
	return addrs
}

// lookUp is replaced by tests.
var lookUp = func(ctx context.Context, host string) ([]netip.Addr, error) {
	return resolve(ctx, net.DefaultResolver, host)
}

func resolve(ctx context.Context, resolver *net.Resolver, host string) ([]netip.Addr, error) {
	addrs, err := resolver.LookupNetIP(ctx, "ip", host)
	for i, addr := range addrs {
		addrs[i] = addr.Unmap()
	}
	return addrs, err
}

// carrierRange is shared address space, which VPNs such as Tailscale use too.
var carrierRange = netip.MustParsePrefix("100.64.0.0/10")

func isLocal(addr netip.Addr) bool {
	return !addr.IsGlobalUnicast() || addr.IsPrivate() || carrierRange.Contains(addr) ||
		slices.ContainsFunc(ownNetworks(), func(network netip.Prefix) bool { return network.Contains(addr) })
}

func isThisComputer(addr netip.Addr) bool {
	return addr.IsLoopback() || addr.IsUnspecified() ||
		slices.ContainsFunc(ownNetworks(), func(network netip.Prefix) bool { return network.Addr() == addr })
}

func ownNetworks() (networks []netip.Prefix) {
	addrs, _ := net.InterfaceAddrs() // the fixed ranges still apply
	for _, addr := range addrs {
		if network, err := netip.ParsePrefix(addr.String()); err == nil {
			networks = append(networks, network)
		}
	}
	return networks
}

// upstreamFor returns the proxy that this computer's environment names, or nil.
var upstreamFor = func(to Destination) *url.URL {
	upstream, _ := http.ProxyFromEnvironment(&http.Request{URL: &url.URL{Scheme: "https", Host: to.String()}})
	return upstream
}

// connect dials the very addresses that were judged, and never the name again.
func connect(ctx context.Context, to Destination, addrs []netip.Addr, upstream *url.URL) (net.Conn, error) {
	if upstream != nil && !slices.ContainsFunc(addrs, isThisComputer) {
		return through(ctx, upstream, to)
	}
	var errs []error
	for i, addr := range addrs {
		// An address that never answers, as IPv6 may not, must leave time for the next.
		var dialer net.Dialer
		if i < len(addrs)-1 {
			dialer.Timeout = 2 * time.Second
		}
		conn, err := dialer.DialContext(ctx, "tcp", netip.AddrPortFrom(addr, uint16(to.Port)).String())
		if err == nil {
			return conn, nil
		}
		errs = append(errs, err)
	}
	return nil, errors.Join(errs...)
}

func through(ctx context.Context, upstream *url.URL, to Destination) (net.Conn, error) {
	if upstream.Scheme != "http" {
		return nil, fmt.Errorf("HTTPS_PROXY names a %s proxy, and only http is supported", upstream.Scheme)
	}
	conn, err := new(net.Dialer).DialContext(ctx, "tcp", Address(upstream))
	if err != nil {
		return nil, err
	}
	defer context.AfterFunc(ctx, func() { _ = conn.Close() })()
	request := &http.Request{Method: http.MethodConnect, URL: &url.URL{Opaque: to.String()}, Host: to.String(), Header: http.Header{}}
	if password, _ := upstream.User.Password(); upstream.User != nil {
		request.Header.Set("Proxy-Authorization", "Basic "+base64.StdEncoding.EncodeToString([]byte(upstream.User.Username()+":"+password)))
	}
	if err = request.Write(conn); err == nil {
		// One byte at a time, so that none of the tunnel's own is read.
		var response *http.Response
		response, err = http.ReadResponse(bufio.NewReader(oneByte{conn}), request) //nolint:bodyclose // the body is the tunnel
		if err == nil && response.StatusCode != http.StatusOK {
			err = fmt.Errorf("this computer's proxy answered %s", response.Status)
		}
	}
	if err != nil {
		return nil, errors.Join(err, conn.Close())
	}
	return conn, nil
}

type oneByte struct{ conn net.Conn }

func (r oneByte) Read(p []byte) (int, error) { return r.conn.Read(p[:min(len(p), 1)]) }

// Address returns the host:port of an HTTP or HTTPS URL.
func Address(u *url.URL) string {
	port := u.Port()
	if port == "" {
		port = map[string]string{"http": "80", "https": "443"}[u.Scheme]
	}
	return net.JoinHostPort(u.Hostname(), port)
}
