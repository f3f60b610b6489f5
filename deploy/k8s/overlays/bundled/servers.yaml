apiVersion: v1
kind: Service
metadata: {name: nats}
spec:
  selector: {lectern/server: nats}
  ports: [{port: 4222}]
---
apiVersion: apps/v1
kind: StatefulSet
metadata: {name: nats}
spec:
  serviceName: nats
  selector: {matchLabels: {lectern/server: nats}}
  template:
    metadata: {labels: {lectern/server: nats}}
    spec:
      containers:
        - name: server
          ports: [{name: client, containerPort: 4222}]
          image: nats:2.11.9
          args: [--config, /config/nats.conf, --jetstream, --store_dir, /data]
          env:
            - {name: NATS_PASSWORD, valueFrom: {secretKeyRef: {name: lectern, key: NATS_PASSWORD}}}
          volumeMounts: [{name: config, mountPath: /config}]
      volumes: [{name: config, configMap: {name: nats}}]
  volumeClaimTemplates:
    - metadata: {name: data}
      spec: {accessModes: [ReadWriteOnce], resources: {requests: {storage: 10Gi}}}
---
apiVersion: v1
kind: Service
metadata: {name: minio}
spec:
  selector: {lectern/server: minio}
  ports: [{port: 9000}]
---
apiVersion: apps/v1
kind: StatefulSet
metadata: {name: minio}
spec:
  serviceName: minio
  selector: {matchLabels: {lectern/server: minio}}
  template:
    metadata: {labels: {lectern/server: minio}}
    spec:
      containers:
        - name: server
          ports: [{name: client, containerPort: 9000}]
          image: lectern-minio:2025.01.20
          args: [server, /data]
          env:
            - {name: MINIO_ROOT_USER, valueFrom: {secretKeyRef: {name: lectern, key: LECTERN_S3_ACCESS_KEY}}}
            - {name: MINIO_ROOT_PASSWORD, valueFrom: {secretKeyRef: {name: lectern, key: LECTERN_S3_SECRET_KEY}}}
  volumeClaimTemplates:
    - metadata: {name: data}
      spec: {accessModes: [ReadWriteOnce], resources: {requests: {storage: 1Ti}}}
---
apiVersion: v1
kind: Service
metadata: {name: postgres}
spec:
  selector: {lectern/server: postgres}
  ports: [{port: 5432}]
---
apiVersion: apps/v1
kind: StatefulSet
metadata: {name: postgres}
spec:
  serviceName: postgres
  selector: {matchLabels: {lectern/server: postgres}}
  template:
    metadata: {labels: {lectern/server: postgres}}
    spec:
      containers:
        - name: server
          ports: [{name: client, containerPort: 5432}]
          image: postgres:17.6
          env:
            - {name: POSTGRES_USER, value: lectern}
            - {name: PGDATA, value: /data/postgres}
            - {name: POSTGRES_PASSWORD, valueFrom: {secretKeyRef: {name: lectern, key: POSTGRES_PASSWORD}}}
          volumeMounts: [{name: sockets, mountPath: /var/run/postgresql}]
      volumes: [{name: sockets, emptyDir: {}}]
  volumeClaimTemplates:
    - metadata: {name: data}
      spec: {accessModes: [ReadWriteOnce], resources: {requests: {storage: 20Gi}}}
