# Every pod shares the models. Each is fetched when first needed, or copied here beforehand.
apiVersion: v1
kind: PersistentVolumeClaim
metadata: {name: models}
spec:
  accessModes: [ReadWriteMany]
  resources: {requests: {storage: 20Gi}}
