apiVersion: apps/v1
kind: Deployment
metadata:
  name: worker
  labels: {lectern/runs: lectern, lectern/kind: worker}
spec:
  template:
    spec:
      # A job that is not done by then goes to another worker.
      terminationGracePeriodSeconds: 120
      containers:
        - name: lectern
          args: [worker, $(ROLE), --listen, "0.0.0.0:9000", --metrics, "0.0.0.0:9100"]
          env:
            - {name: ROLE, valueFrom: {fieldRef: {fieldPath: "metadata.labels['lectern/role']"}}}
          ports:
            - {name: grpc, containerPort: 9000}
            - {name: metrics, containerPort: 9100}
          startupProbe: {grpc: {port: 9000}, periodSeconds: 2, failureThreshold: 60}
          readinessProbe: {grpc: {port: 9000}, timeoutSeconds: 10}
          livenessProbe: {grpc: {port: 9000}, timeoutSeconds: 30, periodSeconds: 30, failureThreshold: 6}
