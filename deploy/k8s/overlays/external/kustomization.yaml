# With the university's own NATS, S3 and PostgreSQL. Copy it, and put in your names.
apiVersion: kustomize.config.k8s.io/v1beta1
kind: Kustomization
namespace: lectern
resources: [../../base, network.yaml]
components: [../../components/gpu, ../../components/tls]
configMapGenerator:
  - name: settings
    behavior: merge
    literals: [LECTERN_URL=https://lectern.example.edu, LECTERN_S3_URL=https://s3.example.edu/lectern]
