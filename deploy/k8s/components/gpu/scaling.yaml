apiVersion: keda.sh/v1alpha1
kind: TriggerAuthentication
metadata: {name: catalogue}
spec:
  secretTargetRef: [{parameter: connection, name: lectern, key: LECTERN_DATABASE_URL}]
---
apiVersion: keda.sh/v1alpha1
kind: ScaledObject
metadata: {name: worker-stt}
spec:
  scaleTargetRef: {name: worker-stt}
  minReplicaCount: 0
  maxReplicaCount: 4
  pollingInterval: 15
  cooldownPeriod: 300
  triggers:
    - type: postgresql
      authenticationRef: {name: catalogue}
      metadata:
        query: >-
          SELECT count(*) FROM jobs WHERE state = 'released'
          AND task IN ('read_captions', 'check_captions', 'cut_speech', 'transcribe_piece', 'join_pieces')
        targetQueryValue: "16"
