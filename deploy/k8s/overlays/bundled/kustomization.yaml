# With one NATS, MinIO and PostgreSQL of its own. Copy it, and put in your names.
apiVersion: kustomize.config.k8s.io/v1beta1
kind: Kustomization
namespace: lectern
resources: [../../base, servers.yaml, network.yaml]
configMapGenerator:
  - name: settings
    behavior: merge
    literals: [LECTERN_URL=https://lectern.example.edu, LECTERN_S3_URL=http://minio:9000/lectern]
  - name: nats
    literals: ["nats.conf=authorization { user: lectern, password: $NATS_PASSWORD }"]
patches:
  - path: server-pod.yaml
    target: {kind: StatefulSet}
