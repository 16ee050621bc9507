module example/go-server

go 1.26.0
