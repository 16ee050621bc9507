package devserver

import (
	"net/http"
	"net/netip"
	"net/url"
	"slices"
	"strings"
)

// refusal says why a request may come from another site's page, or is empty. Any page that the
// developer has open can send requests to loopback, and the answers hold the project's sources.
func (s *Server) refusal(r *http.Request) string {
	allowed := func(name string) bool {
		return slices.ContainsFunc(s.opts.AllowHosts, func(allowed string) bool { return strings.EqualFold(allowed, name) })
	}
	// A site can point a name of its own at this machine, but it cannot own an address or localhost.
	host := strings.ToLower((&url.URL{Host: r.Host}).Hostname())
	if _, err := netip.ParseAddr(host); err != nil && host != "localhost" && !strings.HasSuffix(host, ".localhost") &&
		!strings.EqualFold(host, s.opts.Host) && !allowed(host) {
		return "This server does not answer to that host name. If it is yours, pass it to --allow-hosts."
	}
	if header := r.Header.Get("Origin"); header != "" {
		if origin, err := url.Parse(header); err != nil || !strings.EqualFold(origin.Host, r.Host) && !allowed(origin.Hostname()) {
			return "This server does not answer pages of another origin. If it is yours, pass its host name to --allow-hosts."
		}
		return ""
	}
	// A script tag sends no Origin.
	if site := r.Header.Get("Sec-Fetch-Site"); (site == "cross-site" || site == "same-site") && r.Header.Get("Sec-Fetch-Mode") != "navigate" {
		return "This server does not answer pages of another origin. Serve the page through it, with --proxy."
	}
	return ""
}
