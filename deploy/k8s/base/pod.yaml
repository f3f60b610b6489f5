# What every pod that runs lectern has.
apiVersion: apps/v1
kind: Deployment
metadata: {name: any}
spec:
  template:
    metadata:
      labels: {lectern/runs: lectern}
    spec:
      automountServiceAccountToken: false
      enableServiceLinks: false
      securityContext:
        runAsNonRoot: true
        runAsUser: 10001
        fsGroup: 10001
        fsGroupChangePolicy: OnRootMismatch
        seccompProfile: {type: RuntimeDefault}
      containers:
        - name: lectern
          image: lectern
          envFrom:
            - configMapRef: {name: settings}
          env:
            - {name: LECTERN_NATS_URL, valueFrom: {secretKeyRef: {name: lectern, key: LECTERN_NATS_URL}}}
            - {name: LECTERN_S3_ACCESS_KEY, valueFrom: {secretKeyRef: {name: lectern, key: LECTERN_S3_ACCESS_KEY}}}
            - {name: LECTERN_S3_SECRET_KEY, valueFrom: {secretKeyRef: {name: lectern, key: LECTERN_S3_SECRET_KEY}}}
            - {name: LECTERN_SERVICE_TOKEN, valueFrom: {secretKeyRef: {name: lectern, key: LECTERN_SERVICE_TOKEN}}}
            - {name: LECTERN_LLM_KEY, valueFrom: {secretKeyRef: {name: lectern, key: LECTERN_LLM_KEY, optional: true}}}
            - {name: LECTERN_THREADS, valueFrom: {resourceFieldRef: {resource: requests.cpu}}}
          securityContext:
            allowPrivilegeEscalation: false
            readOnlyRootFilesystem: true
            capabilities: {drop: [ALL]}
          volumeMounts:
            - {name: scratch, mountPath: /tmp}
            - {name: models, mountPath: /models}
      volumes:
        - {name: scratch, emptyDir: {}}
        - {name: models, persistentVolumeClaim: {claimName: models}}
