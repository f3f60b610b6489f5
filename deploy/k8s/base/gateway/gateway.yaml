# The first replica to start migrates the catalogue, under a lock that the others wait for.
apiVersion: apps/v1
kind: Deployment
metadata:
  name: gateway
  labels: {lectern/runs: lectern}
spec:
  replicas: 2
  template:
    spec:
      terminationGracePeriodSeconds: 60
      containers:
        - name: lectern
          args: [serve, --host, 0.0.0.0, --port, "8000", --grpc, "0.0.0.0:9000", --metrics, "0.0.0.0:9100"]
          env:
            - {name: LECTERN_DATABASE_URL, valueFrom: {secretKeyRef: {name: lectern, key: LECTERN_DATABASE_URL}}}
            - name: LECTERN_OIDC_CLIENT_SECRET
              valueFrom: {secretKeyRef: {name: lectern, key: LECTERN_OIDC_CLIENT_SECRET, optional: true}}
          ports:
            - {name: http, containerPort: 8000}
            - {name: grpc, containerPort: 9000}
            - {name: metrics, containerPort: 9100}
          startupProbe: {httpGet: {path: /healthz, port: 8000}, periodSeconds: 2, failureThreshold: 150}
          readinessProbe: {httpGet: {path: /healthz, port: 8000}, timeoutSeconds: 5}
          livenessProbe: {httpGet: {path: /healthz, port: 8000}, timeoutSeconds: 10, failureThreshold: 6}
          resources: {requests: {cpu: "1", memory: 1Gi, ephemeral-storage: 5Gi}, limits: {memory: 2Gi}}
---
apiVersion: v1
kind: Service
metadata: {name: gateway}
spec:
  ports: [{name: http, port: 8000}]
---
# Headless, so that gRPC clients can spread their calls with round_robin.
apiVersion: v1
kind: Service
metadata: {name: gateway-grpc}
spec:
  clusterIP: None
  ports: [{name: grpc, port: 9000}]
---
apiVersion: policy/v1
kind: PodDisruptionBudget
metadata: {name: gateway}
spec:
  maxUnavailable: 1
  selector: {matchLabels: {lectern/role: gateway}}
---
apiVersion: networking.k8s.io/v1
kind: Ingress
metadata: {name: gateway}
spec:
  tls: [{hosts: [lectern.example.edu], secretName: lectern-ingress-tls}]
  rules:
    - host: lectern.example.edu
      http:
        paths: [{path: /, pathType: Prefix, backend: {service: {name: gateway, port: {name: http}}}}]
