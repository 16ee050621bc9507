package workspace

import (
	"fmt"
	"net"
	"net/http"
	"net/http/httptest"
	"net/http/httputil"
	"net/url"
	"os"
	"os/exec"
	"os/user"
	"path/filepath"
	"time"
)

const nginxConfig = `daemon off;
user %s;
pid nginx.pid;
events { worker_connections 4096; }
http {
	access_log off;
	client_body_temp_path temporary;
	proxy_temp_path temporary; fastcgi_temp_path temporary; uwsgi_temp_path temporary; scgi_temp_path temporary;
	server {
		listen %s;
		root cache;
		dav_methods PUT;
		create_full_put_path on;
		client_max_body_size 0;
		keepalive_requests 1000000;
	}
}
`

// StartCache runs nginx on loopback as a remote cache that keeps its files in dir, and returns its URL.
// With a latency, each request first waits that long in a proxy.
func StartCache(dir string, latency time.Duration) (address string, stop func(), err error) {
	me, err := user.Current()
	if err != nil {
		return "", nil, err
	}
	free, err := net.Listen("tcp", "127.0.0.1:0")
	if err != nil {
		return "", nil, err
	}
	free.Close()
	origin := &url.URL{Scheme: "http", Host: free.Addr().String()}
	if err := os.WriteFile(filepath.Join(dir, "nginx.conf"), fmt.Appendf(nil, nginxConfig, me.Username, origin.Host), 0o666); err != nil {
		return "", nil, err
	}
	program, err := exec.LookPath("nginx")
	if err != nil {
		program = "/usr/sbin/nginx" // Debian keeps it off the path of all but root.
	}
	nginx := exec.Command(program, "-p", dir, "-c", "nginx.conf", "-e", "error.log")
	if err := nginx.Start(); err != nil {
		return "", nil, fmt.Errorf("%w. Install it with: apt-get install nginx", err)
	}
	stopNginx := func() {
		_ = nginx.Process.Signal(os.Interrupt)
		_ = nginx.Wait()
	}
	if err := awaitListener(origin.Host); err != nil {
		stopNginx()
		log, _ := os.ReadFile(filepath.Join(dir, "error.log"))
		return "", nil, fmt.Errorf("nginx did not start: %w\n%s", err, log)
	}
	if latency == 0 {
		return origin.String(), stopNginx, nil
	}
	proxy := httputil.NewSingleHostReverseProxy(origin)
	proxy.Transport = &http.Transport{MaxIdleConnsPerHost: 1000}
	delayed := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, request *http.Request) {
		time.Sleep(latency)
		proxy.ServeHTTP(w, request)
	}))
	return delayed.URL, func() { delayed.Close(); stopNginx() }, nil
}

func awaitListener(address string) (err error) {
	for range 600 {
		var connection net.Conn
		if connection, err = net.Dial("tcp", address); err == nil {
			return connection.Close()
		}
		time.Sleep(50 * time.Millisecond)
	}
	return err
}
